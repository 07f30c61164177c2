"""What a participant does between downloading and uploading."""

import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def predict(train_file, test_file, target):
    train, test = pd.read_csv(train_file), pd.read_csv(test_file)
    id_column = test.columns[0]
    features = pd.get_dummies(train.drop(columns=[id_column, target]))
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(features, train[target])
    unseen = pd.get_dummies(test).reindex(columns=features.columns, fill_value=0)
    return pd.DataFrame({id_column: test[id_column], target: model.predict_proba(unseen)[:, 1]})
